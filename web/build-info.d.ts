// tools/site.js writes build-info.js.
export const wasmBytes: number;
