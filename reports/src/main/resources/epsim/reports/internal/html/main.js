const report = JSON.parse(byId("report").textContent);
const viewer = new Viewer();
const runButtons = new Map();

function openRun(run) {
  runButtons.forEach((its, button) => button.setAttribute("aria-pressed", its === run));
  viewer.open(report.runs[run]);
}

function runButton(run, label) {
  const button = html("button.run", label);
  button.addEventListener("click", () => {
    openRun(run);
    byId("viewer").scrollIntoView({ block: "nearest" });
    byId("lanes").focus({ preventScroll: true });
  });
  runButtons.set(button, run);
  return button;
}

byId("theme").addEventListener("click", () => {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
});

const subjects = report.versions ? [report.versions] : report.scenarios;
document.title = `epsim: ${subjects.length === 1 ? subjects[0].name : counted(subjects.length, "scenario")}`;
fill(
  byId("outcomes"),
  report.versions ? versionsSection(report.versions, runButton) : subjects.map((one) => scenarioSection(one, runButton)),
);
if (report.runs.length > 0) openRun(0);
