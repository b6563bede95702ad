import { compile, type Request } from "chamfer";
import { messageOf } from "../page/text";

addEventListener("message", ({ data }: MessageEvent<Request>) => {
  compile(data).then(
    (answer) => postMessage({ answer }),
    (error: unknown) => postMessage({ failure: messageOf(error) }),
  );
});
