// Starts the Mod.

const LOOK_EVERY_MS = 1000;

function start() {
  // Other Mods move the tracker on a chat command, so a look at each message tells quick steps apart.
  on("chat:message", guarded(lookAtTracker));
  on("chat:message", guarded(onCommand));
  on("chat:message", guarded(noticeAttack));
  on("change:campaign:turnorder", guarded(lookAtTracker));
  for (const bar of BARS) on(`change:graphic:bar${bar}_value`, guarded(onBarChanged));
  keepLooking(lookAtTracker);
  keepLooking(lookAtBars);
  installMacros();
  greet();
}

/**
 * Looks at once, and then every second. A fault that lasts is reported once.
 * @param {() => void} look
 */
function keepLooking(look) {
  let isFailing = false;
  const lookSafely = () => {
    try {
      look();
      isFailing = false;
    } catch (error) {
      if (!isFailing) reportFault(error);
      isFailing = true;
    }
  };
  lookSafely();
  setInterval(lookSafely, LOOK_EVERY_MS);
}

on("ready", guarded(start));
