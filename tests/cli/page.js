// Appended to a page of pz's: presses its keys and buttons, and notes what is then to be seen.
const seen = [];
const note = () => {
  const section = document.querySelector("section:not([hidden])");
  const shown = [...section.querySelectorAll('[data-from]:not([display="none"])')];
  const places = shown.map((sprite) => sprite.parentNode.getAttribute("transform") ?? "line");
  seen.push(`${document.getElementById("status").textContent} ${places.sort().join(" ")}`);
};
const press = (key) => note(document.dispatchEvent(new KeyboardEvent("keydown", { key })));
note();
press("ArrowRight");
press("End");
note(document.getElementById("back").click());
press("Home");
press("ArrowDown");
press(" ");
setTimeout(() => {
  note();
  document.body.textContent = `\n${seen.map((line) => `seen: ${line}\n`).join("")}`;
}, 3000);
