/** The library as WebAssembly, gzipped, in base64. `runtime/package/release npm` writes wasm.js. */
declare const text: string;
export default text;
