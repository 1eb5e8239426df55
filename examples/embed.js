import { mount } from './lowbeam.js';

const [form] = document.forms;
const [canvas] = document.getElementsByTagName('canvas');
const [status] = document.getElementsByTagName('p');

function settings() {
  const values = new FormData(form);
  const minutes = Number(values.get('minutes'));
  return {
    time: `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, '0')}`,
    rain: Number(values.get('rain')),
    gloom: Number(values.get('gloom')),
    autopilot: values.has('autopilot'),
  };
}

/** @param {Error} error */
function show(error) {
  status.textContent = error.message;
}

mount(canvas, { ...settings(), onError: show }).then((game) => {
  form.addEventListener('input', () => game.set(settings()));
}, show);
