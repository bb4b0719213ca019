//! Links the library into a module. It is a crate of its own so that `build.sh` can link for speed, which
//! vectorises the engines' loops, while the requests' code stays marked as small.

use riverrank_js as _;
