/** What `confirm` found: for each failure, the real library's stacks beside the model's. */
function comparisonSection(comparison, runButton) {
  const card = ({ label, verdict, realMessage, stacks, freedIn, run }) =>
    html(
      "article.compared",
      html("div.bar", html("h3", label), badge(verdict), run !== undefined && runButton(run, "Step through the model's run")),
      html("p.real-message", realMessage === undefined ? "The library was not seen to fail in this way." : ["The library: ", html("code", realMessage)]),
      html("div.stack-pairs", stackPair("", stacks), stackPair(", freed in", freedIn)),
    );
  return html(
    "section.scenario",
    heading(comparison, badge(comparison.verdict)),
    html("p.muted", `Library: ${comparison.library}`),
    comparison.remarks.map((remark) => html("p.remark", remark)),
    comparison.failures.length > 0 &&
      html("p.muted", "A function that both stacks have is bold. The compiler inlines some functions, and the model leaves some out."),
    comparison.failures.map(card),
  );
}

function stackPair(what, rows) {
  const row = (sides) => html(`tr.${sides.every(Boolean) ? "shared" : ""}`, sides.map((name) => html("td", html("code", name))));
  return rows.length > 0 && html("table.stack-pair", html("tr", html("th", `The model${what}`), html("th", `The library${what}`)), rows.map(row));
}
