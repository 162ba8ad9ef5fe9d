/** A double click is one click. Its second half neither acts again nor lands on what took the button's place. */

export function guardClicks() {
  /** @type {Element | null} The button that this run of quick clicks began on. */
  let pressed = null;

  /** @param {MouseEvent} event */
  function guard(event) {
    const button = event.target instanceof Element ? event.target.closest("button") : null;
    // `detail` counts quick clicks on one spot, by the system's own setting. It is 0 for the keyboard.
    if (event.detail === 1) pressed = button;
    if (event.detail < 2 || !(pressed || button)) return;
    if (button === pressed && button?.matches(".repeats")) return;
    event.preventDefault();
    event.stopPropagation();
  }

  /** @param {KeyboardEvent} event */
  function guardHeldEnter(event) {
    const mayRepeat = event.target instanceof Element && event.target.matches("textarea, .repeats");
    if (event.key !== "Enter" || !event.repeat || mayRepeat) return;
    event.preventDefault();
    event.stopPropagation();
  }

  addEventListener("mousedown", guard, { capture: true });
  addEventListener("click", guard, { capture: true });
  addEventListener("keydown", guardHeldEnter, { capture: true });
}
