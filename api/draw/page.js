"use strict";
const byId = (id) => document.getElementById(id);
const sections = [...document.querySelectorAll("section")];
const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
let sprites, moves, step, timer;

function show(wanted) {
  const before = step;
  step = Math.max(0, Math.min(moves.length, wanted));
  for (const sprite of sprites) {
    const { from, until = Infinity, came } = sprite.dataset;
    sprite.setAttribute("display", from <= step && step < until ? "inline" : "none");
    if (came && !isCalm && step === before + 1 && Number(from) === step)
      sprite.animate({ transform: [`translate(${came})`, "none"] }, { duration: 220, easing: "ease" });
  }
  moves.forEach((move, i) => move.classList.toggle("current", i + 1 === step));
  if (before !== undefined) moves[step - 1]?.scrollIntoView({ block: "nearest" });
  byId("slider").value = step;
  byId("status").textContent = `Step ${step} of ${moves.length}`;
}

function pause() {
  clearInterval(timer);
  timer = undefined;
  byId("play").textContent = "Play";
}

function go(wanted) {
  pause();
  show(wanted);
}

function togglePlay() {
  if (timer) return pause();
  if (step === moves.length) show(0);
  byId("play").textContent = "Pause";
  const interval = Math.max(40, Math.min(500, 30000 / moves.length));
  timer = setInterval(() => (step + 1 < moves.length ? show : go)(step + 1), interval);
}

function choose(wanted) {
  const chosen = Math.max(0, Math.min(sections.length - 1, wanted));
  const section = sections[chosen];
  sections.forEach((other) => (other.hidden = other !== section));
  byId("answers").selectedIndex = chosen;
  sprites = section.querySelectorAll("[data-from]");
  moves = [...section.querySelectorAll("li")];
  moves.forEach((move, i) => (move.onclick = () => go(i + 1)));
  byId("controls").hidden = moves.length === 0;
  byId("slider").max = moves.length;
  step = undefined;
  go(Number(section.querySelector("ol").dataset.opens));
}

const actions = {
  Home: (byId("first").onclick = () => go(0)),
  ArrowLeft: (byId("back").onclick = () => go(step - 1)),
  " ": (byId("play").onclick = togglePlay),
  ArrowRight: (byId("next").onclick = () => go(step + 1)),
  End: (byId("last").onclick = () => go(moves.length)),
  ArrowUp: () => choose(byId("answers").selectedIndex - 1),
  ArrowDown: () => choose(byId("answers").selectedIndex + 1),
};
byId("slider").oninput = (event) => go(Number(event.target.value));
byId("answers").onchange = (event) => choose(event.target.selectedIndex);
document.addEventListener("keydown", (event) => {
  if (!actions[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  document.activeElement.blur();
  actions[event.key]();
});
choose(0);
