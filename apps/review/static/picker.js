// All of an event's photos, to pick one from.

export default function ({ data, parentElement, setStateValue }) {
  const picker = parentElement.querySelector(".picker");
  if (picker.shown !== JSON.stringify(data.photos)) {
    picker.shown = JSON.stringify(data.photos);
    const buttons = data.photos.map((photo) => {
      const button = document.createElement("button");
      button.classList.toggle("private", photo.private);
      button.append(Object.assign(new Image(), { loading: "lazy", alt: "", src: photo.url }), photo.time);
      return button;
    });
    picker.replaceChildren(...buttons);
  }
  data.photos.forEach((photo, index) => {
    picker.children[index].ariaPressed = photo.id === data.picked;
    picker.children[index].onclick = () => setStateValue("photo", photo.id);
  });
}
