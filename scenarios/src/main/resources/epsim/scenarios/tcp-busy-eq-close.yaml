# xnet_eq_close takes the EQ's progress engine apart before it looks whether an endpoint is still bound. The close is
# refused, and the second close takes the engine apart again (seen on 2.6.0). A read of the EQ uses the wreck too.
format: 1
title: An EQ close that is refused has already destroyed the EQ's progress engine
provider: tcp
status: confirmed
seeds: 50
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - eq: {name: eq}
  - endpoint: {name: ep, domain: dom, cq: cq, eq: eq, type: msg}
  - close: {object: eq, result: EBUSY}
  - maybe: {poll: {eq: eq}}
  - close: ep
  - close: eq
expect:
  - kind: use-after-free
    stack: [xnet_close_progress, xnet_eq_close]
    unless-fixed: busy-close-changes-nothing
  - kind: use-after-free
    stack: [xnet_progress_all, xnet_eq_read]
    unless-fixed: busy-close-changes-nothing
  - kind: segfault
    stack: [xnet_progress_all, xnet_eq_read]
    unless-fixed: busy-close-changes-nothing
