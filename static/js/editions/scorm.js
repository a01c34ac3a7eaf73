// Talks to a course system, in SCORM 1.2 or 2004.

const two = (number) => String(number).padStart(2, "0");
const VERSIONS = {
  1.2: {
    api: "API",
    calls: { begin: "LMSInitialize", get: "LMSGetValue", set: "LMSSetValue", commit: "LMSCommit", end: "LMSFinish" },
    names: {
      id: "cmi.core.student_id",
      name: "cmi.core.student_name",
      mode: "cmi.core.lesson_mode",
      status: "cmi.core.lesson_status",
      score: "cmi.core.score",
      exit: "cmi.core.exit",
      time: "cmi.core.session_time",
    },
    time: (seconds) => [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor).map(two).join(":"),
    score: (percent) => ({ min: 0, max: 100, raw: percent }),
  },
  2004: {
    api: "API_1484_11",
    calls: { begin: "Initialize", get: "GetValue", set: "SetValue", commit: "Commit", end: "Terminate" },
    names: {
      id: "cmi.learner_id",
      name: "cmi.learner_name",
      mode: "cmi.mode",
      status: "cmi.completion_status",
      score: "cmi.score",
      exit: "cmi.exit",
      time: "cmi.session_time",
    },
    time: (seconds) => `PT${seconds}S`,
    score: (percent) => ({ min: 0, max: 100, raw: percent, scaled: (percent / 100).toFixed(4) }),
  },
};
const SUSPENDED = "cmi.suspend_data";

/** The course system's object stands in a window above this one, or above the one that opened it. */
function find(name) {
  const above = (view) => (view ? [view, ...above(view.parent !== view && view.parent)] : []);
  for (const view of [...above(window), ...above(top.opener)]) {
    try {
      if (view[name]) return view[name];
    } catch {
      // That window is another site's.
    }
  }
}

/** Begin a session, and give the learner and a way to `report`; or nothing, outside a course system. */
export function connect(version) {
  const { api: apiName, calls, names, time, score } = VERSIONS[version];
  const api = find(apiName);
  const call = (name, ...values) => String(api[calls[name]](...values));
  if (!api || call("begin", "") !== "true") return null;
  const get = (name) => call("get", name);
  const set = (name, value) => call("set", name, String(value)) === "true";
  const started = Date.now();
  const setTime = () => set(names.time, time(Math.round((Date.now() - started) / 1000)));
  const isReview = ["review", "browse"].includes(get(names.mode));

  if (!isReview) {
    // Also once the work is finished, or the next visit would start afresh and overwrite the score.
    set(names.exit, "suspend");
    // SCORM 1.2 takes a status that was never set for "completed".
    if (["not attempted", "unknown", ""].includes(get(names.status))) set(names.status, "incomplete");
    call("commit", "");
  }
  addEventListener("pagehide", () => (setTime(), call("end", "")), { once: true });

  /** Whether the course system took it all. A score never falls, though answers may have to be given again. */
  function report({ percent, isFinished, suspended }) {
    const best = Math.max(percent, Number(get(`${names.score}.raw`)) || 0);
    const taken = Object.entries(score(best)).map(([part, value]) => set(`${names.score}.${part}`, value));
    if (isFinished) taken.push(set(names.status, "completed"));
    if (suspended) taken.push(set(SUSPENDED, suspended) && get(SUSPENDED) === suspended);
    setTime();
    return call("commit", "") === "true" && taken.every(Boolean);
  }

  return { learner: { id: get(names.id), name: get(names.name), suspended: get(SUSPENDED) }, isReview, report };
}
