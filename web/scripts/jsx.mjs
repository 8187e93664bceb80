// The build compiles JSX to calls of these, which take less room than those of the automatic runtime.
export { Fragment as jsxFragment, h as jsxFactory } from "preact";
