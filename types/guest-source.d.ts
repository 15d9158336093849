/**
 * A module for use inside a sandbox, bundled at build time into one JavaScript expression
 * that evaluates to the module's default export.
 */
declare module "*?guest" {
  const expression: string;
  export default expression;
}
