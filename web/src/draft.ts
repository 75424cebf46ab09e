// All that the user has typed, as it is kept in the browser and as a link. Both are of version 1.

export interface Draft {
  source: string;
  /** Empty for the first question. */
  ask: string;
  want: string;
  /** Those that differ from the file's. */
  params: Record<string, string>;
  data: string;
}

export interface SavedDraft {
  id: string;
  time: number;
  draft: Draft;
}

/** What a tab remembers over a reload: a draft's id, or a puzzle that is not stored. */
export interface TabState {
  id?: string;
  draft?: Draft;
}

const KEY = "pz-draft-1-";
const LINK = "#1=";
const MOST_BYTES = 4 << 20;

export function draftOf(source: string): Draft {
  return { source, ask: "", want: "", params: {}, data: "" };
}

function validated(stored: unknown): Draft {
  const { source, ask, want, params, data } = Object(stored) as Record<string, unknown>;
  const values: unknown[] = Object.values(Object(params) as object);
  if (![source, ask, want, data, ...values].every((text) => typeof text === "string") || !params)
    throw new Error("it is not a puzzle");
  return { source, ask, want, params, data } as Draft;
}

/** An id is the draft's name, and after a dot that of one revision of it. */
function nameIn(id: string): string {
  return id.replace(/\..*/, "");
}

function uniqueName(): string {
  return `${Date.now().toString(36)}-${Math.random().toString(36).slice(2)}`;
}

/**
 * Stores a new revision, drops the one that it was edited from, and gives its id. No key is written
 * twice, since a tab hears of another's writes too late to know whether it would replace them.
 */
export function save(draft: Draft, editedFrom?: string): string {
  const id = `${nameIn(editedFrom ?? uniqueName())}.${uniqueName()}`;
  localStorage.setItem(KEY + id, JSON.stringify({ time: Date.now(), draft }));
  if (editedFrom) forget(editedFrom);
  return id;
}

export function forget(id: string): void {
  localStorage.removeItem(KEY + id);
}

function readSaved(key: string): SavedDraft[] {
  try {
    const { time, draft } = JSON.parse(localStorage.getItem(key) ?? "") as SavedDraft;
    return [{ id: key.slice(KEY.length), time, draft: validated(draft) }];
  } catch {
    return [];
  }
}

/** The latest first. None where the browser refuses storage. */
export function savedDrafts(): SavedDraft[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(KEY));
    return keys.flatMap(readSaved).sort((a, b) => b.time - a.time);
  } catch {
    return [];
  }
}

/** That revision, or else the latest of its draft, or else the latest of all. */
export function nearestSaved(id = ""): SavedDraft | undefined {
  const drafts = savedDrafts();
  const revisions = drafts.filter((saved) => nameIn(saved.id) === nameIn(id));
  return revisions.find((saved) => saved.id === id) ?? revisions[0] ?? drafts[0];
}

export function rememberInTab(state: TabState): void {
  history.replaceState(state, "", location.pathname);
}

/** The part of a link from its `#`: JSON, compressed by zlib, in URL-safe base 64. */
export async function toFragment(draft: Draft): Promise<string> {
  const packed = new Blob([JSON.stringify(draft)])
    .stream()
    .pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const digits = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return LINK + digits.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export async function fromFragment(fragment: string): Promise<Draft> {
  if (!fragment.startsWith(LINK)) throw new Error("it is of another version");
  const digits = fragment.slice(LINK.length).replaceAll("-", "+").replaceAll("_", "/");
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, out) {
      if ((size += chunk.length) > MOST_BYTES) throw new Error("it is too large");
      out.enqueue(chunk);
    },
  });
  const packed = new Blob([Uint8Array.from(atob(digits), (digit) => digit.charCodeAt(0))]).stream();
  const text = packed.pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit);
  return validated(await new Response(text).json());
}
