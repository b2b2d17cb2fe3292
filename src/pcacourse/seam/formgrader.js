// Added to each page of the formgrader. It shows the "remarks" that lists.py puts in the rows.
(function () {
  "use strict";
  const TONES = { held: "danger", "cannot be read": "danger", withdrawn: "default" };
  const SCORES = ["score", "code_score", "written_score", "task_score"];
  const STYLE = `
    .modal pre, .detail { white-space: pre-wrap; word-break: normal; }
    .rendered_html td, .rendered_html th { padding: .15em .5em; }
    .remarks { max-width: 28em; margin: auto; }
    #standing .remarks { max-width: none; }`;
  const root = () => base_url.replace(/\/formgrader$/, "") + "/formgrader";

  // nbgrader joins names into addresses as they are, so `?`, `#` and `%` in one would break it.
  const oddNames = new Set();
  function remember(...names) {
    names.filter((name) => /[?#%]/.test(name || "")).forEach((name) => oddNames.add(name));
  }
  function escaped(url) {
    remember(window.assignment_id, window.notebook_id, window.student_id);
    return url.split("/").map((part) => (oddNames.has(part) ? encodeURIComponent(part) : part)).join("/");
  }
  $.ajaxPrefilter((options) => { options.url = escaped(options.url); });

  const label = (text) => $("<span>").addClass(`label label-${TONES[text] || "warning"}`).text(text);
  function remarksOf({ labels, notes }) {
    const list = notes.map((note) => $("<div>").addClass("small text-muted").text(note));
    return $("<div>").addClass("remarks").append(labels.flatMap((text) => [label(text), " "]), list);
  }

  function annotateRow(view) {
    const row = view.model.attributes;
    remember(row.name, row.student, row.id);
    view.$("a[href^='/']").attr("href", (_, href) => escaped(href));
    for (const key of SCORES) {
      if (row[key] === null || row[`average_${key}`] === null) {
        view.$(`.${key.replace("_", "-")}`).text("–").attr("data-order", -1);
      }
    }
    if (!row.remarks) return;
    const status = view.$(".status");
    // "needs autograding" and "graded" are both untrue of these.
    if (row.student && row.remarks.labels.some((text) => text !== "late")) {
      status.empty().attr("data-order", -1);
    }
    const place = status.length ? status : view.$(".score");
    place.append(remarksOf(row.remarks));
  }

  // On a submission's own page: its score and notes on top, and what each failed test found.
  const showSubmission = _.debounce((grade) => {
    const names = [grade.assignment, grade.student].map(encodeURIComponent).join("/");
    $.getJSON(`${root()}/api/submission/${names}`, (row) => {
      const [score, most] = [row.score, row.max_score].map((n) => roundToPrecision(n, 2));
      $("#standing, .detail").remove();
      $("<div id='standing' class='well well-sm'>")
        .append($("<b>").text(row.score === null ? "No score" : `Score: ${score} / ${most}`))
        .append(remarksOf(row.remarks))
        .insertBefore("#notebook");
      for (const [notebook, cell, detail] of row.details) {
        if (notebook !== notebook_id) continue;
        const panel = $(document.getElementById(cell)).closest(".nbgrader_cell");
        panel.append($("<pre class='detail panel-footer'>").text(detail));
      }
    });
  }, 300);

  function annotateGrade(view) {
    const grade = view.model.attributes;
    view.$(".lowered").remove();
    if (grade.manual_score > grade.max_score) {
      view.$score.val(grade.max_score);
      const text = `Marked ${grade.manual_score} before the points were lowered`;
      view.$(".scoring-buttons").before(label(text).addClass("lowered"), " ");
    }
    view.stopListening(view.model, "sync", showSaved).listenTo(view.model, "sync", showSaved);
    showSubmission(grade);
  }
  const showSaved = (model) => showSubmission(model.attributes);

  const extend = Backbone.View.extend;
  Backbone.View.extend = function (view) {
    const render = view.render;
    view.render = function () {
      render.call(this);
      if (this.$el.is("tr")) annotateRow(this);
      else if ("auto_score" in this.model.attributes) annotateGrade(this);
    };
    return extend.call(this, view);
  };

  $(document).ajaxError((_event, response, request) => {
    if (response.status !== 409) return;
    const message = JSON.parse(response.responseText).refusal;
    if (request.type === "GET") {
      $("#main-table").empty().closest("table").before($("<p class='alert alert-danger'>").text(message));
    } else {
      $(".modal").removeClass("fade").modal("hide");
      // The row already shows what was typed, so it is loaded again.
      createModal("error-modal", "Not saved", $("<p>").text(message)).on("hidden.bs.modal", () => location.reload());
    }
  });

  $(() => {
    $("head").append($("<style>").text(STYLE));
    $(".breadcrumb a[href^='/']").attr("href", (_, href) => escaped(href));
    const address = `${root()}/mark/${encodeURIComponent(window.assignment_id || "")}`;
    $(".nav-stacked").append($("<li>").append($("<a>").attr("href", address).text("Mark by Question")));
  });
})();
