// Records how a task is done, as rows for crowdcast's `events` input. It never records what is
// typed, pasted or selected, and it sends nothing anywhere: your page submits the rows.
//
//   const recorder = crowdcastRecorder({ taskId: "t1", jobId: "reviews" });
//   form.addEventListener("submit", () => { form.elements.events.value = recorder.stop(); });
function crowdcastRecorder({ taskId, jobId }) {
  const NAMED_KEYS = /^(Tab|Backspace|Delete|Enter|Escape|Arrow\w+)$/;
  const SAMPLE_MS = 100;
  const MAX_EVENTS = 20000;
  const rows = [];
  const lastSampled = {};
  const keysSeen = new Set();
  const listening = new AbortController();

  function record(type, details) {
    rows.push({ job_id: jobId, task_id: taskId, event_type: type, occurred_at: new Date().toISOString(), ...details });
  }

  function listen(target, name, type, describe = () => ({})) {
    target.addEventListener(name, (event) => {
      if (rows.length >= MAX_EVENTS || event.target.type === "password") return;
      const details = describe(event);
      if (details) record(type, details);
    }, { capture: target === document, passive: true, signal: listening.signal });
  }

  const sampled = (describe) => (event) => {
    if (event.timeStamp - (lastSampled[event.type] ?? -Infinity) < SAMPLE_MS) return null;
    lastSampled[event.type] = event.timeStamp;
    return describe(event);
  };
  const pointer = (event) => ({ x: Math.round(event.pageX), y: Math.round(event.pageY) });
  const field = ({ target }) => ({ field: target.name || target.id || undefined });

  listen(document, "mousemove", "mousemove", sampled(pointer));
  listen(document, "click", "click", pointer);
  listen(window, "scroll", "scroll", sampled(() => ({ x: Math.round(scrollX), y: Math.round(scrollY) })));
  listen(document, "keydown", "keydown", (event) => {
    keysSeen.add(event.code);
    return { key: NAMED_KEYS.test(event.key) ? event.key : "other", ...field(event) };
  });
  listen(document, "paste", "paste", field);
  listen(document, "focusin", "field_focus", field);
  listen(document, "focusout", "field_blur", field);
  listen(document, "change", "field_change", field);
  listen(window, "blur", "blur");
  listen(window, "focus", "focus");
  record("load");
  record("scroll", { x: Math.round(scrollX), y: Math.round(scrollY) });

  return {
    // Ends the recording and returns it as JSON Lines.
    stop() {
      if (!listening.signal.aborted) record("unique_keys", { x: keysSeen.size });
      listening.abort();
      return rows.map((row) => JSON.stringify(row) + "\n").join("");
    },
  };
}
