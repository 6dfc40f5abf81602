CREATE MACRO fields(file) AS TABLE
  SELECT split(line, chr(9)) AS f
  FROM read_csv(file, auto_detect = false, header = false, sep = '|', quote = '', escape = '', columns = {line: 'TEXT'});
CREATE TABLE video AS
  SELECT f[1] AS videoid, f[2] AS uploader, split(replace(replace(f[4], '&amp;', '&'), ' ', ''), '&') AS categories,
         f[6]::BIGINT AS views, f[8]::INT AS ratings, f[10:] AS related
  FROM fields('video.txt') WHERE len(f) >= 9;
CREATE TABLE account AS SELECT f[1] AS uploader, f[2]::INT AS videos FROM fields('user.txt');
CREATE TABLE tagged AS SELECT unnest(categories) AS category, videoid, views, ratings FROM video;
CREATE TABLE most_viewed AS
  SELECT *, row_number() OVER (ORDER BY views DESC, videoid) AS rank FROM (FROM video ORDER BY views DESC, videoid LIMIT 50);
CREATE TABLE leader AS
  SELECT *, row_number() OVER (ORDER BY videos DESC, uploader) AS rank FROM (FROM account ORDER BY videos DESC, uploader LIMIT 10);
CREATE TABLE category_size AS SELECT category, count() AS videos FROM tagged GROUP BY 1;
CREATE TABLE related_count AS
  SELECT category, count(DISTINCT videoid) AS videos FROM tagged WHERE videoid IN (SELECT unnest(related) FROM most_viewed) GROUP BY 1;

-- analysis: kept
SELECT 'user' AS name, count() AS kept FROM account UNION ALL SELECT 'video', count() FROM video ORDER BY name;
-- analysis: top-videos
SELECT videoid, views, rank FROM most_viewed WHERE rank <= 10 ORDER BY rank;
-- analysis: top-categories
SELECT *, row_number() OVER (ORDER BY videos DESC, category) AS rank FROM category_size ORDER BY rank LIMIT 10;
-- analysis: top-video-categories
SELECT category, count() AS videos, row_number() OVER (ORDER BY count() DESC, category) AS rank
FROM (SELECT unnest(categories) AS category FROM most_viewed WHERE rank <= 20) GROUP BY 1 ORDER BY rank;
-- analysis: related-categories
SELECT *, row_number() OVER (ORDER BY videos DESC, category) AS rank FROM related_count ORDER BY rank;
-- analysis: related-categories-by-size
SELECT *, row_number() OVER (ORDER BY videos DESC, category) AS rank FROM category_size SEMI JOIN related_count USING (category) ORDER BY rank;
-- analysis: category-top-views
SELECT videoid, views, row_number() OVER (ORDER BY views DESC, videoid) AS rank FROM tagged WHERE category = 'Music' ORDER BY rank LIMIT 10;
-- analysis: category-top-ratings
SELECT videoid, ratings, row_number() OVER (ORDER BY ratings DESC, videoid) AS rank FROM tagged WHERE category = 'Music' ORDER BY rank LIMIT 10;
-- analysis: top-uploaders
FROM leader ORDER BY rank;
-- analysis: uploader-top-videos
FROM (SELECT uploader, videoid, views, rank() OVER (PARTITION BY uploader ORDER BY views DESC) AS rank FROM leader LEFT JOIN video USING (uploader))
WHERE rank <= 20 ORDER BY uploader, rank, videoid;
-- analysis: uploader-hits
SELECT uploader, videoid, views FROM leader LEFT JOIN (FROM most_viewed WHERE rank <= 20) USING (uploader) ORDER BY views DESC NULLS LAST, uploader, videoid;
-- analysis: uploader-pooled-videos
SELECT uploader, videoid, views, row_number() OVER (ORDER BY views DESC, videoid) AS rank FROM video SEMI JOIN leader USING (uploader) ORDER BY rank LIMIT 20;
-- analysis: top-per-category
SELECT category, videoid, views, rank() OVER (PARTITION BY category ORDER BY views DESC) AS rank FROM tagged QUALIFY rank <= 10 ORDER BY category, rank, videoid;
