// Joins the editor and the form to the things that can be done with a puzzle, one at a time.
import type { Options } from "pz";
import { Answers, describeProgress, hideAnswers, showText } from "./answers.js";
import { button, element, input, messageOf, say, warn } from "./dom.js";
import { rememberInTab, save, type Draft, type TabState } from "./draft.js";
import { Editor } from "./editor.js";
import { Form } from "./form.js";
import { GameView } from "./game/view.js";
import { showPicture } from "./picture.js";
import type { Query } from "./protocol.js";
import { Remote, Stopped } from "./remote.js";

const MILLISECONDS_OF_CALM = 350;
const SECONDS_TO_SHOW = 5;

export class Playground {
  private readonly services: Remote;
  private readonly solver: Remote;
  private readonly editor: Editor;
  private readonly form = new Form(this.noteEdit.bind(this));
  private game: GameView | undefined;
  private id: string | undefined;
  /** The DATA that was last generated. */
  private made = "";
  private turn = 0;
  private calm: ReturnType<typeof setTimeout> | undefined;

  constructor(module: WebAssembly.Module, words: Record<string, string[]>) {
    this.services = new Remote(module);
    this.solver = new Remote(module);
    this.editor = new Editor(this.services, words, this.noteEdit.bind(this));
  }

  get draft(): Draft {
    return this.form.draft(this.editor.text);
  }

  /** A puzzle with no id is kept only once it is edited. */
  open(draft: Draft, id?: string): void {
    this.id = id;
    this.editor.open(draft.source);
    this.form.open(draft);
    input("size").value = "";
    showPicture(undefined);
    this.show();
  }

  private noteEdit(): void {
    element("link-row").hidden = true;
    clearTimeout(this.calm);
    this.calm = setTimeout(this.show.bind(this), MILLISECONDS_OF_CALM);
    rememberInTab(this.store());
  }

  private store(): TabState {
    try {
      this.id = save(this.draft, this.id);
      warn("");
      return { id: this.id };
    } catch {
      warn("This browser will not keep your draft. Press Share, and keep the link.");
      return { draft: this.draft };
    }
  }

  private query(options: Options = {}): Query {
    return this.form.queryOfOne(this.editor.text, options);
  }

  private setBusy(isBusy: boolean): void {
    if (!isBusy && document.activeElement === button("stop")) button("solve").focus();
    button("stop").hidden = element("progress").hidden = !isBusy;
    element("progress").removeAttribute("value");
  }

  /** Ends whatever was going on, brings the form up to date, and does the work. */
  private begin(isLong: boolean, work: (isCurrent: () => boolean) => Promise<void>): void {
    const turn = ++this.turn;
    const isCurrent = () => turn === this.turn;
    clearTimeout(this.calm);
    this.solver.stop();
    this.game?.close();
    this.game = undefined;
    hideAnswers();
    this.setBusy(isLong);
    this.updateForm()
      .then(() => work(isCurrent))
      .catch((error: unknown) => {
        if (isCurrent() && error instanceof Stopped) say("Stopped.");
        else if (isCurrent()) this.showError(error);
      })
      .finally(() => {
        if (isCurrent()) this.setBusy(false);
      });
  }

  private showError(error: unknown): void {
    say(messageOf(error).split("\n")[0]?.replace(/^pz: /, "") ?? "", "bad");
    showPicture(undefined);
    if (messageOf(error).includes("\n")) showText(messageOf(error), true);
  }

  private async updateForm(): Promise<void> {
    const plain = { ...this.form.query(this.editor.text), params: {}, options: {} };
    const question = await this.solver.call("question", [plain]);
    this.form.show(question);
    element("title").textContent = question.title.replace(/^puzzle\.pz$/, "Puzzle");
    element("making").hidden = !question.params.some((param) => param.varied);
    const query = this.form.query(this.editor.text);
    const { instances, swept } = await this.solver.call("question", [query]);
    this.form.showInstances(instances);
    button("play").disabled = button("generate").disabled = swept ?? false;
  }

  private show(): void {
    this.begin(false, async () => {
      const query = this.query({ time: SECONDS_TO_SHOW });
      const shown = button("play").disabled ? undefined : await this.solver.call("show", [query]);
      showPicture(shown?.svg, "The puzzle as it is set");
      say("Ready.");
    });
  }

  solve(): void {
    this.begin(true, (isCurrent) =>
      new Answers(this.solver, this.query(this.form.want)).solve(isCurrent),
    );
  }

  stop(): void {
    this.solver.stop();
  }

  play(): void {
    this.begin(false, async () => {
      this.game = new GameView(this.solver, this.query({ svg: true }), this.setBusy.bind(this));
      await this.game.start();
    });
  }

  generate(): void {
    this.begin(true, async () => {
      say("Making a new puzzle…");
      const [seed] = crypto.getRandomValues(new Uint32Array(1));
      const query = this.query({ seed, size: input("size").value.trim() || undefined });
      const { listed, reason } = await this.solver.call("generate", [query], ({ progress }) => {
        if (progress) say(`Making a new puzzle: ${describeProgress(progress)}.`);
      });
      if (!listed?.[0]?.data) throw new Error(`No puzzle was made: ${reason ?? "none was found"}.`);
      // What was pasted there stays in the draft that it belongs to.
      if (query.options.data && query.options.data !== this.made) this.id = undefined;
      this.form.setData((this.made = listed[0].data));
      this.play();
    });
  }

  async format(): Promise<void> {
    const before = this.editor.text;
    const after = await this.services.call("format", [before]).catch(() => before);
    if (after !== before && before === this.editor.text) this.editor.replace(after);
  }
}
