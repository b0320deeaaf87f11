// Files too large for sessionStorage, and those of remembered work. IndexedDB outlives the tab, so
// what goes there is encrypted. The key is the file's own hash, which makes one copy serve all,
// and it is stored only with the work that needs the file.
import { clear, createStore, delMany, get, getMany, keys, set } from "idb-keyval";
import { type Bytes, fromBase64, toBase64 } from "../bytes";
import type { Source } from "./state";

export interface Receipt {
  id: string;
  secret: string;
  name: string;
  isText: boolean;
}

/** In characters. A longer text belongs here, and not among the work that names it. */
export const MOST_INLINE = 300_000;
const ABANDONED_DAYS = 7;
const KEY_BYTES = 32;
const IV_BYTES = 12;
// Before the id of a file, for the time that it was last opened.
const OPENED = "opened ";
const store = createStore("linreg", "sealed");

async function cipher(secret: string) {
  const bytes = fromBase64(secret);
  const key = await crypto.subtle.importKey("raw", bytes.slice(0, KEY_BYTES), "AES-GCM", false, [
    "encrypt",
    "decrypt",
  ]);
  return [{ name: "AES-GCM", iv: bytes.slice(KEY_BYTES) }, key] as const;
}

const hash = async (bytes: Bytes) => new Uint8Array(await crypto.subtle.digest("SHA-384", bytes));

const bytesOf = ({ content }: Source) =>
  typeof content === "string" ? new TextEncoder().encode(content) : content;

const receipts = new WeakMap<Source, Promise<Receipt>>();

async function receiptFor(source: Source): Promise<Receipt> {
  const secret = (await hash(bytesOf(source))).slice(0, KEY_BYTES + IV_BYTES);
  return {
    id: `file ${toBase64(await hash(secret))}`,
    secret: toBase64(secret),
    name: source.name,
    isText: typeof source.content === "string",
  };
}

/** Stores it unless it is there, which another tab may have seen to, or undone. */
export async function seal(source: Source): Promise<Receipt> {
  const pending = receipts.get(source) ?? receiptFor(source);
  receipts.set(source, pending);
  const receipt = await pending;
  await set(OPENED + receipt.id, Date.now(), store);
  if (!(await keys(store)).includes(receipt.id)) {
    const sealed = await crypto.subtle.encrypt(...(await cipher(receipt.secret)), bytesOf(source));
    await set(receipt.id, sealed, store);
  }
  return receipt;
}

export async function unseal({ id, secret, name, isText }: Receipt): Promise<Source> {
  const sealed = await get(id, store);
  const plain = new Uint8Array(await crypto.subtle.decrypt(...(await cipher(secret)), sealed));
  return { name, content: isText ? new TextDecoder().decode(plain) : plain };
}

/** Only age tells: a duplicated tab may still need a file that the tab which sealed it does not. */
export async function forgetAbandoned(needed: string[]): Promise<void> {
  const all = await keys<string>(store);
  const files = all.filter((id) => !id.startsWith(OPENED) && !needed.includes(id));
  const times = await getMany<number>(
    files.map((id) => OPENED + id),
    store,
  );
  // The id of a file from version 3 starts with its time.
  const ageOf = (id: string, at: number) => Date.now() - (times[at] ?? Number.parseInt(id, 10));
  const old = files.filter((id, at) => ageOf(id, at) > ABANDONED_DAYS * 86_400_000);
  await delMany([...old, ...old.map((id) => OPENED + id)], store);
}

export const clearVault = () => clear(store);
