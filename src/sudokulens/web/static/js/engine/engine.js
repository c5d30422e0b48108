// Where the answers come from. The rest of the page knows only this interface.
// Each call rejects with an Error whose message is a sentence for the user.
//
//   about()                          {learns, certificate}
//   picture(file, page)              {blob, pages} for a file that the browser can't show; null for text
//   read(file, {corners})            the grids of a picture or a text
//   ask(question, fields)            the answer to "solve", "check", "hint", "explain" or "export"
//   learn(picture, {fixes, grid})    the lesson, from the cells of that grid
//   unlearn(lesson)
//   openLiveView({onReply, onEnd})   {send(canvas, mode), close()}; replies count the frames from 0

export * as engine from "./server.js";
