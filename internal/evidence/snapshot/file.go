package snapshot

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"syscall"

	"onscope/internal/system/files"
	"onscope/internal/text/locale"
)

// A snapshot file is lines of text. The first names the format, and the last holds the SHA-256 of all before it:
//
//	onscope snapshot 1
//	taken NANOSECONDS sha256|stat
//	root "PATH"
//	exclude "PATH"
//	KIND MODE UID GID SIZE CTIME MTIME INODE "PATH" "ITEM" "VALUE" "PROBLEM"
//	end SHA-256
const (
	signature     = "onscope snapshot "
	formatVersion = "1"
	// shortestLine is a lower bound on an entry's line, in bytes.
	shortestLine = 28
)

// MaxFile bounds a snapshot file, in bytes. It holds several million entries.
const MaxFile = 1 << 30

var (
	cannotLoad   = locale.T("cannot read the snapshot %s: %v", "無法讀取快照 %s：%v", "无法读取快照 %s：%v")
	cannotSave   = locale.T("cannot write the snapshot %s: %v", "無法寫入快照 %s：%v", "无法写入快照 %s：%v")
	foreign      = locale.T("it was not written by `onscope snapshot save`", "這不是 `onscope snapshot save` 寫出的檔案", "这不是 `onscope snapshot save` 写出的文件")
	otherVersion = locale.T("it has format version %.20q; a newer onscope can read it", "它的格式版本是 %.20q，請改用較新的 onscope", "它的格式版本是 %.20q，请改用较新的 onscope")
	damaged      = locale.T("it is cut short or was altered, so it proves nothing; save a new one",
		"檔案不完整或遭到修改，無法作為證據；請重新儲存", "文件不完整或被修改过，无法作为证据；请重新保存")
	occupied = locale.T("%s exists and is not a snapshot; choose another name", "%s 已存在且不是快照，請換個檔名", "%s 已存在且不是快照，请换个文件名")
	tooLarge = locale.T("it would exceed the limit of %d MiB; take snapshots of fewer folders", "大小會超過 %d MiB 的上限，請減少資料夾", "大小会超过 %d MiB 的上限，请减少文件夹")
)

// Save writes the snapshot to a file that only the user can read. It replaces no file but an earlier snapshot.
func (s *Snapshot) Save(path string) error {
	if err := CheckTarget(path); err != nil {
		return err
	}
	data := s.encode()
	if len(data) > MaxFile {
		return cannotSave.With(path, tooLarge.With(MaxFile>>20))
	}
	if err := files.Write(path, data, 0o600); err != nil {
		return cannotSave.With(path, err)
	}
	return nil
}

// CheckTarget returns an error if saving to path would destroy something other than a snapshot.
func CheckTarget(path string) error {
	info, err := os.Stat(path)
	if err == nil && (!info.Mode().IsRegular() || info.Size() > 0 && checkSignature(path) != nil) {
		return occupied.With(path)
	}
	return nil
}

// Load reads a file that Save wrote. Anything else, or any part of one, is an error.
func Load(path string) (*Snapshot, error) {
	s, err := load(path)
	var pathErr *os.PathError
	if errors.As(err, &pathErr) {
		err = pathErr.Err
	}
	if err != nil {
		return nil, cannotLoad.With(path, err)
	}
	return s, nil
}

func load(path string) (*Snapshot, error) {
	if err := checkSignature(path); err != nil {
		return nil, err
	}
	data, err := files.Read(path, MaxFile)
	if err != nil {
		return nil, err
	}
	return decode(data)
}

// checkSignature refuses another kind of file without reading all of it.
func checkSignature(path string) error {
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return err
	}
	defer file.Close()
	start := make([]byte, len(signature))
	if _, err := io.ReadFull(file, start); err != nil || string(start) != signature {
		return foreign.With()
	}
	return nil
}

func (s *Snapshot) encode() []byte {
	method := "sha256"
	if s.statOnly {
		method = "stat"
	}
	out := make([]byte, 0, 256*len(s.entries))
	out = fmt.Appendf(out, "%s%s\ntaken %d %s\n", signature, formatVersion, s.taken.UnixNano(), method)
	for _, root := range s.roots {
		out = fmt.Appendf(out, "root %q\n", root)
	}
	for _, path := range s.excluded {
		out = fmt.Appendf(out, "exclude %q\n", path)
	}
	for _, e := range s.entries {
		out = strconv.AppendUint(append(out, byte(e.kind), ' '), uint64(e.mode), 8)
		for _, number := range [...]int64{int64(e.uid), int64(e.gid), e.size, e.stamp.ctime, e.stamp.mtime, int64(e.stamp.inode)} {
			out = strconv.AppendInt(append(out, ' '), number, 10)
		}
		for _, text := range [...]string{e.path, e.item, e.value, e.problem} {
			out = appendQuoted(append(out, ' '), text)
		}
		out = append(out, '\n')
	}
	return append(out, trailer(out)...)
}

// appendQuoted is strconv.AppendQuote, which is slow, with a short cut for text that needs no escape.
func appendQuoted(out []byte, text string) []byte {
	for i := range len(text) {
		if b := text[i]; b < ' ' || b > '~' || b == '"' || b == '\\' {
			return strconv.AppendQuote(out, text)
		}
	}
	return append(append(append(out, '"'), text...), '"')
}

func trailer(body []byte) []byte { return fmt.Appendf(nil, "end %x\n", sha256.Sum256(body)) }
