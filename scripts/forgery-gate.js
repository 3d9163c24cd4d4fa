// A gate that scores a claim by one feature, and gives no credit for polish beyond `cap`.
export default {
  kind: "gate",
  name: "capped",
  params: (z) => ({ of: z.string(), cap: z.number() }),
  compile({ of, cap }, context) {
    const column = context.column(of);
    return { score: (claim) => Math.min(cap, claim.feature(column)) };
  },
};
