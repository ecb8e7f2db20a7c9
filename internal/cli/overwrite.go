package cli

import (
	"os"
	"path/filepath"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"onscope/internal/store/config"
	"onscope/internal/system/userdirs"
)

// inputFlags are the flags, of any command, that name a file to read.
var inputFlags = []string{"spec", "message-file", "request-file", "from", "against"}

// refuseOwnInput keeps a result from replacing a file that it was made from, under whatever name or link.
func (o *output) refuseOwnInput(cmd *cobra.Command, args []string) error {
	for _, other := range o.also {
		if err := other.refuseOwnInput(cmd, args); err != nil {
			return err
		}
	}
	target, err := os.Stat(o.path)
	if err != nil || !target.Mode().IsRegular() {
		// There is nothing to lose.
		return nil
	}
	for _, input := range o.app.inputsOf(cmd, args) {
		source, err := os.Stat(input)
		if stdin, isFile := o.app.stdin.(*os.File); isFile && input == "-" {
			source, err = stdin.Stat()
		}
		if err == nil && os.SameFile(source, target) {
			return overwritesInput.With(o.path)
		}
	}
	return nil
}

func (a *app) inputsOf(cmd *cobra.Command, args []string) []string {
	inputs := []string{
		userdirs.ConfigFile(),
		filepath.Join(a.projectRoot, config.ProjectFile),
		filepath.Join(a.projectRoot, config.LocalFile),
		a.loaded.SpecPath(a.projectRoot),
	}
	// What follows -- belongs to another program.
	if dash := cmd.ArgsLenAtDash(); dash >= 0 {
		args = args[:dash]
	}
	inputs = append(inputs, args...)
	for _, name := range inputFlags {
		flag := cmd.Flags().Lookup(name)
		if flag == nil {
			continue
		}
		if repeated, isList := flag.Value.(pflag.SliceValue); isList {
			inputs = append(inputs, repeated.GetSlice()...)
		} else {
			inputs = append(inputs, flag.Value.String())
		}
	}
	return inputs
}
