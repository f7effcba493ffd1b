package wire

import (
	agentv1 "github.com/reeve/reeve/facade/proto/reeve/agent/v1"
	"github.com/reeve/reeve/internal/model"
)

func encodeSource(s *model.Source) []*agentv1.SourceFile {
	if s == nil {
		return nil
	}
	return each(s.Files, func(f model.SourceFile) *agentv1.SourceFile {
		return &agentv1.SourceFile{Path: f.Path, Sha256: f.SHA256, Size: f.Size, Executable: f.Executable}
	})
}

func decodeSource(files []*agentv1.SourceFile) *model.Source {
	if len(files) == 0 {
		return nil
	}
	return &model.Source{Files: each(files, func(f *agentv1.SourceFile) model.SourceFile {
		return model.SourceFile{Path: f.GetPath(), SHA256: f.GetSha256(), Size: f.GetSize(), Executable: f.GetExecutable()}
	})}
}

func encodeContentRequest(r model.ContentRequest) *agentv1.ContentRequest {
	return &agentv1.ContentRequest{Id: r.ID, Sha256: r.SHA256, Piece: int32(r.Piece)}
}

func decodeContentRequest(r *agentv1.ContentRequest) model.ContentRequest {
	return model.ContentRequest{ID: r.GetId(), SHA256: r.GetSha256(), Piece: int(r.GetPiece())}
}

func encodeChunk(c model.ContentChunk) *agentv1.ContentChunk {
	return &agentv1.ContentChunk{Id: c.ID, Data: c.Data, More: c.More, Error: Text(c.Error)}
}

func decodeChunk(c *agentv1.ContentChunk) model.ContentChunk {
	return model.ContentChunk{ID: c.GetId(), Data: c.GetData(), More: c.GetMore(), Error: c.GetError()}
}
