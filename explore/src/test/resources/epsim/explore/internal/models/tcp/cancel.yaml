format: 1
title: A cancelled receive ends with ECANCELED
provider: tcp
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - receive: {name: in, endpoint: ep, count: 2}
  - cancel: in
  - wait: {for: in, result: ECANCELED}
