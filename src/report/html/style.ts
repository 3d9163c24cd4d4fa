/** A figure is drawn at two widths, so that its text keeps its size on a phone. There, a wide table's rows stack. */
export const STYLE = `
html { color: #1a1a1a; background: white; font: 16px/1.5 system-ui, Helvetica, Arial, sans-serif; }
body { max-width: 700px; margin: 0 auto; padding: 24px 12px 48px; overflow-wrap: anywhere; }
h1 { font-size: 1.2rem; line-height: 1.35; font-weight: 600; margin: 0.3em 0 0.7em; }
h2 { font-size: 1.05rem; margin: 2em 0 0.5em; break-after: avoid; }
.quiet, figcaption { color: #595959; font-size: 0.9rem; }
h1:has(+ .finding) { font-size: 1.6rem; }
.finding { font-size: 1.1rem; line-height: 1.35; font-weight: 600; }
.lead { margin: 0.5em 0; }
details { margin: 0.8em 0; }
summary { cursor: pointer; font-weight: 600; font-size: 0.95rem; }
.file .save { float: right; font-size: 0.9rem; }
.file summary { font-weight: 400; }
dl { font-size: 0.9rem; }
dt { font-weight: 600; margin-top: 0.6em; break-after: avoid; }
dd { margin: 0; }
dd code { color: #595959; font-size: 0.8rem; }
.warning { border-left: 4px solid #1a1a1a; padding-left: 10px; }
ul { list-style: none; padding: 0; font-size: 0.9rem; }
li { margin: 0.3em 0; }
a { color: #005a8e; white-space: nowrap; }
figure { margin: 2.2em 0; break-inside: avoid; }
figcaption { padding: 0 6px; }
svg { display: block; max-width: 100%; height: auto; }
.narrow { display: none; }
table { border-collapse: collapse; width: 100%; margin: 1em 0; font-size: 0.875rem; font-variant-numeric: tabular-nums;
  overflow-wrap: break-word; }
th, td { text-align: left; vertical-align: top; padding: 5px 12px 5px 0; }
th { border-bottom: 1.5px solid; vertical-align: bottom; }
tr { border-bottom: 1px solid #ddd; break-inside: avoid; }
td span { white-space: nowrap; }
.small { font-size: 0.75rem; }
.crowded { overflow-wrap: anywhere; }
.crowded td span { white-space: normal; }
.small th, .small td { padding-right: 9px; }
pre { white-space: pre-wrap; background: #f4f4f4; padding: 10px; font-size: 0.8rem; }
@media screen and (max-width: 640px) {
  h1 { font-size: 1.05rem; }
  .wide { display: none; }
  .narrow { display: block; }
  .narrow svg { width: 100%; max-width: 440px; }
  .stacked { overflow-wrap: anywhere; font-size: 0.875rem; }
  .stacked thead, .stacked td:empty { display: none; }
  .stacked, .stacked tbody, .stacked tr, .stacked td { display: block; }
  .stacked tr { padding: 6px 0; }
  .stacked td { padding: 0; }
  .stacked td::before { content: attr(data-label); color: #595959; }
}
@media print {
  html { font-size: 11pt; }
  body { padding: 0; }
  .save { display: none; }
  pre { background: none; border: 1px solid #bbb; }
}
`;
