// Times come on the instructor's clock, and are shown on the reader's.

const brief = { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" };
const short = new Intl.DateTimeFormat(undefined, brief);
const whole = new Intl.DateTimeFormat(undefined, { ...brief, weekday: "short", year: "numeric", timeZoneName: "short" });

export function showLocalTimes(source) {
  for (const time of source.querySelectorAll("time")) {
    time.textContent = (time.matches(".when") ? whole : short).format(new Date(time.dateTime));
  }
}
