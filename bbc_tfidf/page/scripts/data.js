// The data: some of it is in the page, and the rest in parts that are loaded as they are needed.

import { byId, make } from "./dom.js";

const ARRAYS = { uint8: Uint8Array, uint16: Uint16Array, uint32: Uint32Array, float32: Float32Array };
const MOST_PARTS_KEPT = 200;

export const data = JSON.parse(byId("data").textContent);

function bytesOf(base64) {
  if (Uint8Array.fromBase64) return Uint8Array.fromBase64(base64);
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** Turn packed numbers, at any depth of plain objects, into typed arrays. */
export async function unpacked(value) {
  if (value?.constructor !== Object) return value;
  if (!value.packed) {
    const entries = Object.entries(value).map(async ([name, inner]) => [name, await unpacked(inner)]);
    return Object.fromEntries(await Promise.all(entries));
  }
  const { readable, writable } = new DecompressionStream("deflate");
  const writer = writable.getWriter();
  writer.write(bytesOf(value.bytes));
  writer.close();
  return new ARRAYS[value.packed](await new Response(readable).arrayBuffer());
}

const parts = new Map();
const received = new Map();
window.receivePart = ([name, value]) => received.set(name, value);

export class MissingPart extends Error {}

function loadPart(name, version) {
  return new Promise((resolve, reject) => {
    const script = make("script", { src: `page/${name}.js?${version}` });
    script.onload = script.onerror = () => {
      script.remove();
      if (received.has(name)) resolve(unpacked(received.get(name)));
      else reject(new MissingPart(`page/${name}.js`));
      received.delete(name);
    };
    document.head.append(script);
  });
}

/** A promise of a part. Those that have gone unused for longest are forgotten. */
export function part(name, version = data.version) {
  const promise = parts.get(name) ?? loadPart(name, version);
  parts.delete(name);
  parts.set(name, promise);
  if (parts.size > MOST_PARTS_KEPT) parts.delete(parts.keys().next().value);
  return promise;
}

/** The number of leading items for which a test holds. */
export function countWhile(items, holds) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (holds(items[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}
