const DRAG_PIXELS = 6; // a press that moves less is a click
const DEGREES_A_PIXEL = 0.45;

export function turnByDrag(picture, camera) {
  let last = null;
  picture.addEventListener("pointerdown", (event) => (last = event.isPrimary ? event : last));
  picture.addEventListener("pointermove", (event) => {
    if (!event.buttons) last = null;
    if (event.pointerId !== last?.pointerId) return;
    const [dx, dy] = [event.clientX - last.clientX, event.clientY - last.clientY];
    if (!picture.hasPointerCapture(event.pointerId) && Math.hypot(dx, dy) < DRAG_PIXELS) return;
    // Once captured, the click that ends the drag goes to the picture and not to a node.
    picture.setPointerCapture(event.pointerId);
    picture.classList.add("dragged");
    camera.turnBy(-dx * DEGREES_A_PIXEL, dy * DEGREES_A_PIXEL);
    last = event;
  });
  picture.addEventListener(
    "lostpointercapture",
    ({ target }) => target === picture && picture.classList.remove("dragged"),
  );
}
