// Brings the cell at fault into view, without moving the page away from the message about it.

const cell = document.querySelector(".preview .faulty");
const box = cell?.closest(".scroller");

box?.scrollTo(cell.offsetLeft + cell.offsetWidth - box.clientWidth, cell.offsetTop + cell.offsetHeight - box.clientHeight);
