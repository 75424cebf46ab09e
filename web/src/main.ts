// Starts the page with the puzzle of its link, or the one that was open before, or an example.
import type { Content } from "./content.js";
import { button, element, input, isNarrow, messageOf, say, warn } from "./dom.js";
import { draftOf, fromFragment, nearestSaved, rememberInTab, toFragment } from "./draft.js";
import type { Draft, TabState } from "./draft.js";
import { setUpGallery } from "./gallery.js";
import { Playground } from "./playground.js";
import { compileModule } from "./remote.js";
import { hideTutorial, setUpTutorial } from "./tutorial.js";

const FIRST_EXAMPLE = "logic/sudoku";

async function share(draft: Draft): Promise<void> {
  const link = new URL(await toFragment(draft), location.href).href;
  element("link-row").hidden = false;
  input("link").value = link;
  input("link").select();
  try {
    await navigator.clipboard.writeText(link);
    element("link-note").textContent = "Copied.";
  } catch {
    element("link-note").textContent = "";
  }
}

async function linkedDraft(): Promise<Draft | undefined> {
  try {
    return location.hash ? await fromFragment(location.hash) : undefined;
  } catch {
    warn("This link holds no puzzle that can be read. It may have been cut short.");
    return undefined;
  }
}

async function openFirst(playground: Playground, content: Content): Promise<void> {
  const tab = (history.state ?? {}) as TabState;
  const unsaved = (await linkedDraft()) ?? tab.draft;
  const saved = unsaved ? undefined : nearestSaved(tab.id);
  const example = content.examples.find(({ name }) => name === FIRST_EXAMPLE);
  playground.open(unsaved ?? saved?.draft ?? draftOf(example?.source ?? ""), saved?.id);
}

function listen(playground: Playground): void {
  for (const action of ["solve", "stop", "play", "generate", "format"] as const)
    button(action).onclick = () => void playground[action]();
  element("actions").onclick = ({ target }) => {
    if (isNarrow() && target instanceof HTMLButtonElement) element("actions").scrollIntoView();
  };
  button("share").onclick = () => void share(playground.draft);
  addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) playground.solve();
    if (event.key === "Escape" && !button("stop").hidden) playground.stop();
  });
}

async function start(): Promise<void> {
  const [module, content] = await Promise.all([
    compileModule(),
    fetch("content.json").then((response) => response.json() as Promise<Content>),
  ]);
  const playground = new Playground(module, content.words);
  const open = (draft: Draft, id?: string) => {
    rememberInTab(id ? { id } : { draft });
    hideTutorial();
    warn("");
    element("link-row").hidden = true;
    playground.open(draft, id);
  };
  setUpGallery(content.examples, open);
  setUpTutorial(content.tutorial, open);
  listen(playground);
  addEventListener("hashchange", () => void openFirst(playground, content));
  await openFirst(playground, content);
}

start().catch((error: unknown) => {
  say(`pz could not be started: ${messageOf(error)}`, "bad");
});
