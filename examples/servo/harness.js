// What a page of the Khronos suite reports to. Its results go to the console as one line.
(() => {
  const MOST_MESSAGES = 20;
  const results = { passed: 0, failed: 0, skipped: 0, messages: /** @type {string[]} */ ([]) };

  /** @param {string} message */
  function fail(message) {
    results.failed += 1;
    if (results.messages.length < MOST_MESSAGES) {
      results.messages.push(message);
    }
  }

  function notifyFinished() {
    console.log(`results: ${JSON.stringify(results)}`);
  }

  /**
   * @param {string} _page
   * @param {boolean} success
   * @param {string} message
   * @param {boolean} [skipped]
   */
  function reportResults(_page, success, message, skipped) {
    if (!success) {
      fail(String(message));
    } else if (skipped) {
      results.skipped += 1;
    } else {
      results.passed += 1;
    }
  }

  Object.assign(window, { webglTestHarness: { reportResults, notifyFinished } });

  // A page that has thrown would seldom finish.
  window.addEventListener("error", (event) => {
    fail(`uncaught: ${event.message}`);
    notifyFinished();
  });
})();
