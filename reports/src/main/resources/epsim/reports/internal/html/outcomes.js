/** Every section takes `runButton(run, label)`, which makes a button that opens a run in the viewer. */
function scenarioSection(scenario, runButton) {
  const shares = ["clean", "inconclusive", "failed"].filter((name) => scenario[name] > 0);
  const [verdict, ...remarks] = scenario.remarks;
  return html(
    "section.scenario",
    heading(scenario, badge(scenario.badge)),
    html(
      "div.bar",
      html("div.shares", shares.map((name) => styled(html(`span.${name}`), { "flex-grow": scenario[name] }))),
      html("span.effort", `${scenario.effort}: ${shares.map((name) => `${number(scenario[name])} ${name}`).join(", ") || "none"}`),
      scenario.run !== undefined && runButton(scenario.run, "Step through the run"),
    ),
    html("p.remark", verdict),
    scenario.causes.map((cause, position) => causeCard(cause, position, runButton)),
    remarks.map((remark) => html("p.remark", remark)),
  );
}

function heading({ name, title, build }, verdict) {
  return html("div.bar", html("h1", name), verdict, html("span", title), html("span.muted", build));
}

function badge(words) {
  return html(`span.verdict.${words.replaceAll(" ", "-")}`, words);
}

function causeCard({ count, standing, tolerated, invariant, remedy, notes, findings }, position, runButton) {
  const line = (finding) => html("li", html("span.count", number(finding.count)), runButton(finding.run, finding.label));
  return html(
    "article.cause",
    html(
      "div",
      html(
        "h3",
        `Cause ${position + 1} `,
        html("span.muted", `(seen ${counted(count, "time")}) `),
        standing && html(`span.standing.${tolerated ? "tolerated" : standing}`, standing),
      ),
      invariant && html("p.invariant", "First broken invariant: ", invariant),
      remedy && html("p.remedy", remedy),
      notes.map((note) => html("p.muted", note)),
    ),
    html("ul", findings.map(line)),
  );
}

function versionsSection(versions, runButton) {
  const kindLine = ({ kind, count, commonest }) =>
    html(
      "div.kind",
      html("span.total", `${number(count)} ${kind}`),
      html("span.muted", commonest.count === count ? " " : `, ${number(commonest.count)} of them `),
      runButton(commonest.run, commonest.label.replace(`${kind} `, "")),
    );
  const outcome = ({ runs, failed, inconclusive, interrupted, kinds }) => [
    html(
      "div.effort",
      `${number(failed)} of ${number(runs)} failed`,
      inconclusive > 0 && `, ${number(inconclusive)} at the step limit`,
      interrupted && " (interrupted)",
    ),
    kinds.map(kindLine),
  ];
  const releaseRow = ({ release, result, obstacle, changes }) =>
    html(
      "tr",
      html("th", release),
      html("td", result ? badge(result.verdict) : html("span.muted", obstacle ? "cannot run" : "not covered")),
      html("td", result ? outcome(result) : html("span.muted", obstacle ?? "the model does not follow that code")),
      html("td", changes.map((change) => html("div", change))),
    );
  const failureCard = ({ headline, releases, remedy, firstWithout }) =>
    html(
      "article.cause",
      html("div", html("h3", headline), html("p", `Seen in ${releases.join(", ")}.`)),
      html(
        "div",
        remedy && html("p.remedy", remedy),
        html("p", firstWithout.length > 0 ? `First release without it: ${firstWithout.join(", ")}.` : "No later release that the model covers is without it."),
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
    versions.departures && html("p", versions.departures),
    html("p.muted", `Clean means that these runs of a model had no finding. A release may have known bugs that the model cannot show; 'epsim list' with the provider's name lists them.`),
    versions.failures.map(failureCard),
  );
}
