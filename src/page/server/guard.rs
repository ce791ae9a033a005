//! Keeps other sites out: checks who is asking, and tells the browser to trust this origin alone.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::Response;

use super::{TIMEOUT, refuse};

const HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
         connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
         require-trusted-types-for 'script'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-store"),
];

/// The names by which the server may be reached. Any other may be another site's, pointed here.
#[derive(Clone, Debug)]
pub(super) struct Hosts {
    name: Arc<str>,
    is_loopback: bool,
}

impl Hosts {
    pub(super) fn new(name: &str, bound: IpAddr) -> Self {
        Self { name: name.into(), is_loopback: bound.is_loopback() }
    }

    /// Any port passes, so that the page works through a forwarded one.
    fn allow(&self, host: &str) -> bool {
        let Some(authority) = host.parse::<Authority>().ok().filter(|_| !host.contains('@')) else {
            return false;
        };
        let name = authority.host();
        match name.trim_matches(['[', ']']).parse::<IpAddr>() {
            Ok(address) => address.is_loopback() || !self.is_loopback,
            Err(_) => {
                name.eq_ignore_ascii_case("localhost") || name.eq_ignore_ascii_case(&self.name)
            }
        }
    }

    fn check(&self, headers: &HeaderMap) -> Result<(), &'static str> {
        let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or("");
        let cause = if !self.allow(host) {
            "open the page at the address that `warodds serve` printed"
        } else if headers
            .get(header::ORIGIN)
            .is_some_and(|origin| *origin != format!("http://{host}"))
        {
            "only the page itself may ask"
        } else {
            return Ok(());
        };
        Err(cause)
    }
}

pub(super) async fn guard(State(hosts): State<Hosts>, request: Request, next: Next) -> Response {
    let too_slow = |_| refuse(StatusCode::SERVICE_UNAVAILABLE, "this took too long; try again");
    let mut response = match hosts.check(request.headers()) {
        Ok(()) => tokio::time::timeout(TIMEOUT, next.run(request)).await.unwrap_or_else(too_slow),
        Err(cause) => refuse(StatusCode::FORBIDDEN, cause),
    };
    response
        .headers_mut()
        .extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_server_on_loopback_goes_by_loopback_names_alone() {
        let hosts = Hosts::new("127.0.0.1", [127, 0, 0, 1].into());
        for host in ["127.0.0.1:80", "LOCALHOST:9", "[::1]:7"] {
            assert!(hosts.allow(host), "{host}");
        }
        for host in ["", "192.0.2.1", "localhost.example", "a@localhost", "127.0.0.1.example:80"] {
            assert!(!hosts.allow(host), "{host}");
        }
    }

    #[test]
    fn a_shared_server_goes_by_any_address_but_only_its_own_name() {
        let hosts = Hosts::new("table.example", [192, 0, 2, 1].into());
        let allowed =
            ["192.0.2.1:80", "table.example", "other.example"].map(|host| hosts.allow(host));
        assert_eq!(allowed, [true, true, false]);
    }
}
