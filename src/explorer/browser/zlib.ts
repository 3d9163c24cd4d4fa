// A page's stored pilot was unpacked once by `explore`, under Node's limit on its size, and no control can replace it.
export { unzlibSync as inflateSync, zlibSync as deflateSync } from "fflate";
