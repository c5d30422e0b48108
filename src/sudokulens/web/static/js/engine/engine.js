// Where the answers come from. The rest of the page knows only this interface.
// Each call rejects with an Error whose message is a sentence for the user.
//
//   start(onStatus)                  nothing. A status is null, or {text} with perhaps `progress` from 0
//                                    to 1, `isLoading`, or an `action` {label, run}
//   cancel()                         nothing. The calls under way reject
//   about()                          {learns, certificate, isOnDevice}
//   picture(file, page)              {blob, pages} for a file that the browser can't show; null for text
//   read(file, {corners})            the grids of a picture or a text
//   ask(question, fields)            the answer to "solve", "check", "hint", "explain", "technique",
//                                    "techniques", "make", "practice", "judge", "print", "export" or "rules"
//   learn(picture, {fixes, grid})    the lesson, from the cells of that grid
//   unlearn(lesson)
//   openLiveView({onReply, onEnd})   {send(canvas, mode), close()}; replies count the frames from 0.
//                                    A mode is "check", "solve", or "hint 0" to "hint 3"
//
// scripts/build-app points this line at device/engine.js.

export * as engine from "./server.js";
