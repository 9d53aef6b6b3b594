"""The process that `recheck.py` starts for one file: `recheck_solver.py SECONDS MEGABYTES`.

It reads SMT-LIB from standard input and prints cvc5's answer to each `check-sat`. The limits are
the operating system's, so they also hold while cvc5 is parsing.
"""

import resource
import sys

import cvc5


def limit(kind: int, most: int) -> None:
    _, hard = resource.getrlimit(kind)
    resource.setrlimit(kind, (most if hard == resource.RLIM_INFINITY else min(most, hard), hard))


def solve(script: str) -> None:
    terms = cvc5.TermManager()
    solver, symbols = cvc5.Solver(terms), cvc5.SymbolManager(terms)
    solver.setOption("incremental", "false")
    parser = cvc5.InputParser(solver, symbols)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, script, "input")
    while not (command := parser.nextCommand()).isNull():
        if command.getCommandName() == "check-sat":
            answer = solver.checkSat()
            print("sat" if answer.isSat() else "unsat" if answer.isUnsat() else "unknown")
        # cvc5 carries on after a command fails, which would leave an assertion out.
        elif complaint := command.invoke(solver, symbols).strip():
            sys.exit(complaint)


if __name__ == "__main__":
    limit(resource.RLIMIT_CORE, 0)
    limit(resource.RLIMIT_CPU, int(sys.argv[1]))
    limit(resource.RLIMIT_AS, int(sys.argv[2]) * 2**20)
    solve(sys.stdin.buffer.read().decode())
