export type Bytes = Uint8Array<ArrayBuffer>;

type Content = Bytes | string | Blob | ReadableStream<Bytes>;

async function through(content: Content, stream: GenericTransformStream): Promise<Bytes> {
  // Not by way of a Blob, which WebKit cannot read in a worker made from a data: address.
  const piped = new Response(content).body?.pipeThrough(stream);
  return new Uint8Array(await new Response(piped).arrayBuffer());
}

export const gzip = (content: Content) => through(content, new CompressionStream("gzip"));

/** Rejects what is cut short or altered: gzip ends with a checksum. */
export const gunzip = (content: Content) => through(content, new DecompressionStream("gzip"));

export function toBase64(bytes: Bytes): string {
  const pieces: string[] = [];
  for (let start = 0; start < bytes.length; start += 0x4000) {
    pieces.push(Reflect.apply(String.fromCharCode, null, bytes.subarray(start, start + 0x4000)));
  }
  return btoa(pieces.join(""));
}

export function fromBase64(text: string): Bytes {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

export function download(name: string, content: BlobPart, type: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
