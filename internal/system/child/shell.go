package child

import (
	"runtime"
	"slices"
)

// Shell returns the command that runs a line as the system's shell reads it.
func Shell(line, dir string, env []string) Command { return shellOn(runtime.GOOS, line, dir, env) }

func shellOn(system, line, dir string, env []string) Command {
	if system == "windows" {
		// cmd does not undo the quoting that Go gives an argument, so the line travels in a variable.
		env = append(slices.Clip(env), "ONSCOPE_SHELL_LINE="+line)
		return Command{Argv: []string{"cmd", "/d", "/c", "%ONSCOPE_SHELL_LINE%"}, Dir: dir, Env: env}
	}
	return Command{Argv: []string{"/bin/sh", "-c", line}, Dir: dir, Env: append(slices.Clip(env), "PWD="+dir)}
}
