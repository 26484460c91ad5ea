small: {price: 2.50, ecc: no, python: [3.9, 3.10], install: pip install kiln, internal: a}
large: {price: 12, ecc: yes, python: [3.10, 3.12], install: docker pull registry.example.com/kiln, internal: b}
