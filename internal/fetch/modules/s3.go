package modules

import (
	"cmp"
	"context"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	awshttp "github.com/aws/aws-sdk-go-v2/aws/transport/http"
	"github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/aws-sdk-go-v2/credentials"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"
	"github.com/aws/smithy-go/logging"
	"github.com/juju/errors"
	"golang.org/x/sync/errgroup"

	"github.com/reeve/reeve/internal/fetch"
	"github.com/reeve/reeve/internal/model/limit"
)

const (
	defaultRegion   = "us-east-1"
	parallelObjects = 8
)

// s3File is an archive in a bucket.
type s3File struct{ s3Address }

func (a s3File) get(ctx context.Context, f *Fetcher, scratch string) (string, error) {
	f.progress("Fetching " + a.String())
	client, err := a.client(ctx)
	if err == nil {
		err = a.download(ctx, client, a.key, scratch, limit.ReleaseSize.Get())
	}
	return scratch, a.annotate(err)
}

// s3FolderOrigin is a package whose files are the objects below a key.
type s3FolderOrigin struct{ s3Address }

func (o s3FolderOrigin) fetch(ctx context.Context, f *Fetcher) (fetched, error) {
	f.progress("Fetching " + o.String())
	files, err := collectFrom(func(dir string) error { return o.annotate(o.downloadAll(ctx, dir)) })
	return fetched{files, o.String()}, err
}

func (o s3FolderOrigin) prefix() string { return strings.TrimSuffix(o.key, "/") + "/" }

func (o s3FolderOrigin) downloadAll(ctx context.Context, dir string) error {
	client, err := o.client(ctx)
	if err != nil {
		return err
	}
	objects, err := o.list(ctx, client)
	if err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(parallelObjects)
	for _, object := range objects {
		key := aws.ToString(object.Key)
		group.Go(func() error {
			file := filepath.Join(dir, strings.TrimPrefix(key, o.prefix()))
			return errors.Annotatef(o.download(ctx, client, key, file, aws.ToInt64(object.Size)), "the object %q", key)
		})
	}
	return group.Wait()
}

// list returns the folder's files, once it is sure that they fit into a package.
func (o s3FolderOrigin) list(ctx context.Context, client *s3.Client) ([]types.Object, error) {
	var objects []types.Object
	var size int64
	for pages := s3.NewListObjectsV2Paginator(client, &s3.ListObjectsV2Input{Bucket: &o.bucket, Prefix: aws.String(o.prefix())}); pages.HasMorePages(); {
		page, err := pages.NextPage(ctx)
		if err != nil {
			return nil, err
		}
		for _, object := range page.Contents {
			key := aws.ToString(object.Key)
			if strings.HasSuffix(key, "/") { // S3's console makes these to stand for folders.
				continue
			}
			if !filepath.IsLocal(strings.TrimPrefix(key, o.prefix())) {
				return nil, fetch.Invalidf("the key %q leads out of the folder", key)
			}
			objects, size = append(objects, object), size+aws.ToInt64(object.Size)
		}
		if len(objects) > limit.ReleaseFiles.Int() || size > limit.ReleaseSize.Get() {
			return nil, fetch.Invalidf("it holds more than the %d files or %d MiB that a release may", limit.ReleaseFiles.Int(), limit.ReleaseSize.Get()>>20)
		}
	}
	if len(objects) == 0 {
		return nil, errors.NewNotFound(nil, "no object's key starts with "+o.prefix()+"; if it is an archive, add ?archive=FORMAT")
	}
	return objects, nil
}

// client is set up by the SDK from this process's environment, except for what the source says.
func (a s3Address) client(ctx context.Context) (*s3.Client, error) {
	// An idle connection would be a goroutine without an owner.
	transport := awshttp.NewBuildableClient().WithReadTimeout(fetch.DefaultTimeout).
		WithTransportOptions(func(t *http.Transport) { t.DisableKeepAlives = true })
	options := []func(*config.LoadOptions) error{config.WithHTTPClient(transport), config.WithLogger(logging.Nop{})}
	if a.profile != "" {
		options = append(options, config.WithSharedConfigProfile(a.profile), config.WithRegion(a.region), config.WithDefaultRegion(defaultRegion))
	} else {
		options = append(options, config.WithRegion(cmp.Or(a.region, defaultRegion)))
		if a.keyID != "" {
			options = append(options, config.WithCredentialsProvider(credentials.NewStaticCredentialsProvider(a.keyID, a.secret, a.token)))
		}
	}
	settings, err := config.LoadDefaultConfig(ctx, options...)
	if err != nil {
		return nil, errors.Annotate(err, "reading the AWS settings")
	}
	return s3.NewFromConfig(settings, func(o *s3.Options) {
		o.UsePathStyle = true // Other servers than AWS's seldom have a host for each bucket.
		if a.endpoint != "" {
			o.BaseEndpoint = &a.endpoint
		}
	}), nil
}

// download writes an object of at most maxSize bytes to a file.
func (a s3Address) download(ctx context.Context, client *s3.Client, key, path string, maxSize int64) error {
	request := &s3.GetObjectInput{Bucket: &a.bucket, Key: &key}
	if a.version != "" {
		request.VersionId = &a.version
	}
	object, err := client.GetObject(ctx, request)
	if err != nil {
		return err
	}
	defer object.Body.Close()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	n, err := io.Copy(file, io.LimitReader(object.Body, maxSize+1))
	if n > maxSize {
		err = fetch.Invalidf("it is bigger than %d bytes", maxSize)
	}
	return cmp.Or(err, file.Close())
}

// annotate names the source in an error, which may be nil.
func (a s3Address) annotate(err error) error {
	return errors.Annotatef(fetch.WithoutAWSKeys(err), "getting %s", a)
}
