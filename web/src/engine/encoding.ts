export function decodeBase64(text: string): Uint8Array<ArrayBuffer> {
  const native = (Uint8Array as { fromBase64?: (text: string) => Uint8Array<ArrayBuffer> }).fromBase64;
  if (native) return native(text);
  // Uint8Array.from with a callback is ten times slower, which shows on megabytes.
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

/** Decode base64 text, and decompress the result with gzip. */
export function inflate(text: string): Response {
  return new Response(new Blob([decodeBase64(text)]).stream().pipeThrough(new DecompressionStream("gzip")));
}
