package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/md5"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"onscope/internal/system/version"
)

const control = `Package: onscope
Version: %s
Architecture: %s
Maintainer: %s
Installed-Size: %d
Depends: git
Recommends: bubblewrap
Section: devel
Priority: optional
Description: keeps a coding agent to what it was asked
 Hooks for coding agents that enforce read-only turns, and that send an
 agent back once to disclose a stub, a skipped test or an unfounded claim.
`

func (f file) mode() fs.FileMode {
	if f.executable {
		return 0o755
	}
	return 0o644
}

func writeArchive(p platform, out string, contents []file) (string, error) {
	folder := fmt.Sprintf("onscope_%s_%s_%s", version.Release, p.system, p.processor)
	pack := packTar
	suffix := ".tar.gz"
	if p.system == "windows" {
		pack = packZip
		suffix = ".zip"
	}
	var members []file
	for _, f := range contents {
		if f.inArchive != "" {
			f.inArchive = folder + "/" + f.inArchive
			members = append(members, f)
		}
	}
	var archive bytes.Buffer
	if err := pack(&archive, members); err != nil {
		return "", err
	}
	path := filepath.Join(out, folder+suffix)
	return path, os.WriteFile(path, archive.Bytes(), 0o644)
}

func packTar(w io.Writer, members []file) error {
	compressed := gzip.NewWriter(w)
	archive := tar.NewWriter(compressed)
	for _, f := range members {
		header := &tar.Header{Name: f.inArchive, Mode: int64(f.mode()), Size: int64(len(f.data)), ModTime: sourceTime()}
		if err := archive.WriteHeader(header); err != nil {
			return err
		}
		if _, err := archive.Write(f.data); err != nil {
			return err
		}
	}
	return cmp.Or(archive.Close(), compressed.Close())
}

func packZip(w io.Writer, members []file) error {
	archive := zip.NewWriter(w)
	for _, f := range members {
		header := &zip.FileHeader{Name: f.inArchive, Method: zip.Deflate, Modified: sourceTime()}
		header.SetMode(f.mode())
		member, err := archive.CreateHeader(header)
		if err != nil {
			return err
		}
		if _, err := member.Write(f.data); err != nil {
			return err
		}
	}
	return archive.Close()
}

func compress(data []byte) []byte {
	var out bytes.Buffer
	compressed := gzip.NewWriter(&out)
	// Writes to a buffer do not fail.
	_, _ = compressed.Write(data)
	_ = compressed.Close()
	return out.Bytes()
}

func writeDeb(p platform, out, stage string, contents []file) (string, error) {
	// Debian and Go have the same names for both processors.
	arch := p.processor
	var sums strings.Builder
	size := 0
	for _, f := range contents {
		if f.inDeb != "" {
			fmt.Fprintf(&sums, "%x  %s\n", md5.Sum(f.data), f.inDeb)
			size += len(f.data)
		}
	}
	maintainer := cmp.Or(os.Getenv("DEB_MAINTAINER"), "the onscope project")
	contents = append(contents,
		file{inDeb: "DEBIAN/control", data: fmt.Appendf(nil, control, version.Release, arch, maintainer, size>>10)},
		file{inDeb: "DEBIAN/md5sums", data: []byte(sums.String())})
	for _, f := range contents {
		if err := stageFile(stage, f); err != nil {
			return "", err
		}
	}
	if err := os.Setenv("SOURCE_DATE_EPOCH", strconv.FormatInt(sourceTime().Unix(), 10)); err != nil {
		return "", err
	}
	path := filepath.Join(out, fmt.Sprintf("onscope_%s_%s.deb", version.Release, arch))
	// Not every dpkg in use reads zstd, which is Ubuntu's default.
	_, err := output("dpkg-deb", "--root-owner-group", "-Zgzip", "--build", stage, path)
	return path, err
}

// stageFile sets each mode outright, since the builder's umask must not reach the package.
func stageFile(stage string, f file) error {
	if f.inDeb == "" {
		return nil
	}
	path := filepath.Join(stage, filepath.FromSlash(f.inDeb))
	err := cmp.Or(
		os.MkdirAll(filepath.Dir(path), 0o755),
		os.WriteFile(path, f.data, f.mode()),
		os.Chmod(path, f.mode()))
	for dir := filepath.Dir(path); err == nil && len(dir) >= len(stage); dir = filepath.Dir(dir) {
		err = os.Chmod(dir, 0o755)
	}
	return err
}
