const button = document.querySelector('#copy');
const definition = document.querySelector('#definition');

button.addEventListener('click', async () => {
  try {
    await navigator.clipboard.writeText(definition.textContent);
    button.textContent = 'Copied';
  } catch {
    // Browsers deny clipboard access to pages on plain HTTP.
    definition.closest('details').open = true;
    getSelection().selectAllChildren(definition);
    button.textContent = 'Selected: press Ctrl+C';
  }
});
