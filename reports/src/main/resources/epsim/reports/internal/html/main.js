const report = JSON.parse(byId("report").textContent);
const subjects = report.scenarios ?? [report.versions ?? report.comparison];
const section = report.scenarios ? scenarioSection : report.versions ? versionsSection : comparisonSection;
const runButtons = new Map();
const address = new Address(followAddress);
const viewer = new Viewer(() => address.replace(currentPlace()));
let openedRun;

const currentPlace = () => ({ failure: openedRun + 1, ...viewer.place() });
const hasRoomForBoth = () => matchMedia("(min-width: 900px) and (min-height: 540px)").matches;

/** `view` is "outcomes", "both" or "run". */
function setView(view) {
  document.body.dataset.view = view;
  for (const button of byId("views").children) button.setAttribute("aria-pressed", button.value === view);
}

/** The viewer must be in sight first, since it measures its room. */
function showRun(run, place) {
  if (document.body.dataset.view === "outcomes") setView(hasRoomForBoth() ? "both" : "run");
  openRun(run, place);
  runButtons.get(run).scrollIntoView({ block: "nearest" });
  byId("lanes").focus({ preventScroll: true });
}

function openRun(run, place) {
  openedRun = run;
  runButtons.forEach((button, its) => button.setAttribute("aria-pressed", its === run));
  viewer.open(report.runs[run], place);
}

function followAddress() {
  const place = address.read();
  if (report.runs[place.failure - 1]) {
    showRun(place.failure - 1, place);
    return;
  }
  // Releases, a confirmation or a list of scenarios are themselves the answer, and need the room.
  const hasRuns = report.runs.length > 0;
  setView(hasRuns && report.scenarios?.length === 1 && hasRoomForBoth() ? "both" : "outcomes");
  byId("outcomes").scrollTop = 0;
  if (hasRuns) openRun(0, {});
}

function runButton(run, label) {
  const button = html("button.run", label);
  button.addEventListener("click", () => {
    showRun(run, {});
    address.push(currentPlace());
  });
  runButtons.set(run, button);
  return button;
}

startTheme();
document.title = `epsim: ${subjects.length === 1 ? subjects[0].name : counted(subjects.length, "scenario")}`;
fill(byId("outcomes"), subjects.map((one) => section(one, runButton)));
byId("views").hidden = report.runs.length === 0;
for (const button of byId("views").children) button.addEventListener("click", () => setView(button.value));
setView("outcomes");
followAddress();
