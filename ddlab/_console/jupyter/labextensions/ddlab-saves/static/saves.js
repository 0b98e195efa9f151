// Jupyter takes its own autosave for someone else's change if Ctrl+S comes in the middle of it, and
// offers to throw away the newest work. With an autosave every 2 seconds, saves must take turns.
(() => {
  function takeTurns(widget, context) {
    const save = context.save.bind(context);
    let running, waiting;
    context.save = () => {
      if (!running) return (running = save().finally(() => (running = null)));
      // One more save serves all who wait. If the running one is cancelled, so is that.
      return (waiting ??= running.finally(() => (waiting = null)).then(context.save));
    };
  }

  const plugin = {
    id: "ddlab-saves:plugin",
    autoStart: true,
    activate({ docRegistry }) {
      for (const kind of ["Notebook", "Editor"]) {
        docRegistry.addWidgetExtension(kind, { createNew: takeTurns });
      }
    },
  };

  // Jupyter loads an extension through these two functions, so it needs no build step.
  (window._JUPYTERLAB ??= {})["ddlab-saves"] = {
    init() {},
    get: async () => () => ({ __esModule: true, default: plugin }),
  };
})();
