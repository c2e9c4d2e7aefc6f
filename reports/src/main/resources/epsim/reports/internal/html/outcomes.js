const FINDINGS_IN_SIGHT = 3;

/** Every section takes `runButton(run, label)`, which makes a button that opens a run in the viewer. */
function scenarioSection(scenario, runButton) {
  const { runs, clean, inconclusive, causes } = scenario;
  const shares = [["clean", clean], ["inconclusive", inconclusive], ["failed", runs - clean - inconclusive]].filter(([, count]) => count > 0);
  return html(
    "section.scenario",
    heading(scenario, verdictBadge(scenario)),
    html(
      "div.bar",
      html("div.shares", shares.map(([name, count]) => styled(html(`span.${name}`), { "flex-grow": count }))),
      `${counted(runs, "run")}: ${shares.map(([name, count]) => `${number(count)} ${name}`).join(", ")}`,
      causes.length === 0 && scenario.run !== undefined && runButton(scenario.run, "Step through the run"),
    ),
    scenario.remarks.map((remark) => html("p", remark)),
    causes.map((cause, position) => causeCard(cause, position, runButton)),
  );
}

function heading({ name, title, build }, badge) {
  return html("div.bar", html("h1", name), badge, html("span", title), html("span.muted", build));
}

function verdictBadge({ verdict, passed }) {
  return html(`span.verdict.${verdict}`, verdict, verdict === "failed" && passed && ", as expected");
}

function causeCard({ count, expected, invariant, remedy, findings }, position, runButton) {
  const line = (finding) => html("li", html("span.count", number(finding.count)), runButton(finding.run, finding.headline));
  const rest = findings.slice(FINDINGS_IN_SIGHT);
  return html(
    "article.cause",
    html(
      "div",
      html("h3", `Cause ${position + 1}`, html("span.muted", ` (seen ${counted(count, "time")}${expected ? ", expected" : ""})`)),
      invariant && html("p", "First broken invariant: ", invariant),
      remedy && html("p.remedy", remedy),
    ),
    html(
      "div",
      html("ul", findings.slice(0, FINDINGS_IN_SIGHT).map(line)),
      rest.length > 0 && html("details", html("summary", counted(rest.length, "more outcome")), html("ul", rest.map(line))),
    ),
  );
}

function versionsSection(versions, runButton) {
  const outcome = ({ causes, runs }) => [
    causes.length === 0 && html("span.muted", counted(runs, "run")),
    causes.map(({ count, findings: [example] }) =>
      html("div", runButton(example.run, example.headline), html("span.muted", ` ${number(count)} in ${counted(runs, "run")}`)),
    ),
  ];
  const releaseRow = ({ release, result, obstacle, changes }) =>
    html(
      "tr",
      html("th", release),
      html("td", result ? verdictBadge({ verdict: result.verdict }) : html("span.muted", obstacle ? "cannot run" : "not covered by the model")),
      html("td", result ? outcome(result) : obstacle),
      html("td", changes.map((change) => html("div", change))),
    );
  const failureCard = ({ headline, releases, remedy, firstWithout }) =>
    html(
      "article.cause",
      html("div", html("h3", headline), html("p", `Seen in ${releases.join(", ")}.`)),
      html(
        "div",
        remedy && html("p.remedy", remedy),
        firstWithout.length > 0 && html("p", `First release without it: ${firstWithout.join(", ")}.`),
      ),
    );
  return html(
    "section.scenario",
    heading(versions),
    html(
      "table",
      html("tr", ["Release", "Verdict", "Outcome", "What changed"].map((title) => html("th", title))),
      versions.releases.map(releaseRow),
    ),
    html("p.muted", `Clean means that these runs of a model had no finding. A release may have known bugs that the model cannot show; 'epsim list' with the provider's name lists them.`),
    versions.failures.map(failureCard),
  );
}
