// An exercise in a course system, which says who the learner is, and keeps their answers and their score.

import { browse, complain, inside } from "./browse.js";
import { startPython } from "./python.js";
import { connect } from "./scorm.js";

const NOBODY = { id: "", name: "", suspended: "" };
const NEWS = {
  unconnected: "No course system answers, so nothing here is saved or counts. Open the exercise from your course.",
  review: "Your course opened this for review, so new answers are not saved.",
  lost: "Your earlier answers could not be restored: the exercise has changed, or your course system cut them short. Your best score still counts.",
  refused: "Your course system did not take your last answer. Check your connection: the next answer sends both.",
  full: "Your course system has no room for more answers. It still gets your score, but finish before you leave, or you will have to answer these again.",
};

export default async function start(archive, settings) {
  const course = connect(settings.scorm);
  const { answer } = startPython(archive, settings);
  async function ask(options) {
    const { status, body } = await answer(new Request(inside("learner"), options));
    if (status !== 200) throw new Error(await new Response(body).text());
    return new Response(body).json();
  }

  const { isLost } = await ask({
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ exercise: settings.exercise, scorm: settings.scorm, ...(course?.learner ?? NOBODY) }),
  });
  const unsaved = !course ? NEWS.unconnected : course.isReview && NEWS.review;
  complain(unsaved || (isLost ? NEWS.lost : ""));

  // The course system has the answer before the learner sees its mark.
  async function answerAndReport(request) {
    const reply = await answer(request);
    if (request.method !== "POST" || unsaved) return reply;
    const standing = await ask();
    complain(!course.report(standing) ? NEWS.refused : standing.suspended ? "" : NEWS.full);
    return reply;
  }

  await browse(archive, answerAndReport, inside(""));
}
