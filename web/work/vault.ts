// Files too large for sessionStorage. IndexedDB outlives the tab, so what goes there is
// encrypted, and the only key stays in the tab's sessionStorage.
import { clear, createStore, delMany, get, keys, set } from "idb-keyval";
import { fromBase64, toBase64 } from "../bytes";
import type { Source } from "./state";

export interface Receipt {
  id: string;
  secret: string;
  name: string;
  isText: boolean;
}

const ABANDONED_DAYS = 7;
let opened: ReturnType<typeof createStore> | undefined;

function store() {
  opened ??= createStore("linreg", "sealed");
  return opened;
}

async function cipher(secret: string) {
  const bytes = fromBase64(secret);
  const key = await crypto.subtle.importKey("raw", bytes.slice(0, 32), "AES-GCM", false, [
    "encrypt",
    "decrypt",
  ]);
  return [{ name: "AES-GCM", iv: bytes.slice(32) }, key] as const;
}

export async function seal({ name, content }: Source): Promise<Receipt> {
  const secret = toBase64(crypto.getRandomValues(new Uint8Array(32 + 12)));
  const isText = typeof content === "string";
  const plain = isText ? new TextEncoder().encode(content) : content;
  const id = `${Date.now()} ${crypto.randomUUID()}`;
  await set(id, await crypto.subtle.encrypt(...(await cipher(secret)), plain), store());
  return { id, secret, name, isText };
}

export async function unseal({ id, secret, name, isText }: Receipt): Promise<Source> {
  const sealed = await get(id, store());
  const plain = new Uint8Array(await crypto.subtle.decrypt(...(await cipher(secret)), sealed));
  return { name, content: isText ? new TextDecoder().decode(plain) : plain };
}

/** Only age tells: a duplicated tab may still need a file that the tab which sealed it does not. */
export async function forgetAbandoned(): Promise<void> {
  const isAbandoned = (id: string) =>
    Date.now() - Number.parseInt(id, 10) > ABANDONED_DAYS * 86_400_000;
  await delMany((await keys<string>(store())).filter(isAbandoned), store());
}

export const clearVault = () => clear(store());
