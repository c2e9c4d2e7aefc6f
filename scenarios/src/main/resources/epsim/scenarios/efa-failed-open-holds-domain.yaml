# If the last allocation of an endpoint's base fails, open frees the endpoint, but not its fi_info or its hold on the
# domain.
format: 1
title: An endpoint that fails to open keeps its domain busy
provider: efa
version: 2.5.1
seeds: 500
with-fixes: [5a91e3e0f]
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq, enable: false}
faults:
  - allocation-fails
expect:
  - kind: assertion
    message: fi_close(dom) returned EBUSY
    unless-fixed: 8af66f21d
