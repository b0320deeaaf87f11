import { build } from "esbuild";

await build({
  stdin: {
    contents: `export { inv, multiply, transpose } from "mathjs";
      export { default as Regression } from "ml-regression-multivariate-linear";`,
    resolveDir: "tests/benchmarks",
  },
  bundle: true,
  format: "esm",
  outfile: ".cache/peers.js",
});
