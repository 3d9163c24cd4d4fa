// jstat ships no types. Only the functions in use are declared.
declare module "jstat" {
  const jStat: {
    gammaln(x: number): number;
    lowRegGamma(shape: number, x: number): number;
    ibeta(x: number, a: number, b: number): number;
    erfc(x: number): number;
    normal: { inv(p: number, mean: number, sd: number): number };
    studentt: { inv(p: number, df: number): number };
  };
  export default jStat;
}
