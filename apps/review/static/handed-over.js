// Once this browser is the wearer's, a caregiver's tab can no longer reach the app. This takes away what it still shows.
if (!window.handovers) {
  window.handovers = new BroadcastChannel("handed-over");
  window.handovers.onmessage = () => location.replace("/remember");
  addEventListener("pageshow", (event) => event.persisted && location.reload());
}
