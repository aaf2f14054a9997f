"""Solving a program and checking an order, from Python."""

import vfr_fast as vfr

program = vfr.Program.parse("entities(wash, dry, fold). before(wash, dry). next(dry, fold).")

result = vfr.solve(program, timeout=10)
print(result.answer)

for violation in vfr.verify(program, ["dry", "fold", "wash"]):
    print("breaks", violation.constraint)
