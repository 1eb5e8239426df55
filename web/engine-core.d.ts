// Emscripten writes engine-core.js.
export default function createModule(settings: object): Promise<import('./engine.js').Core>;
