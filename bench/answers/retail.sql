CREATE TABLE purchase AS FROM read_csv('transaction_details.csv', header = true, quote = '"', types = {price: 'DECIMAL(18, 2)', date: 'DATE', time: 'TEXT'});

-- analysis: kept
SELECT 'transaction_details' AS name, count() AS kept FROM purchase;
-- analysis: revenue-by-month
SELECT year(date) AS year, month(date) AS month, sum(price) AS revenue FROM purchase GROUP BY 1, 2 ORDER BY 1, 2;
-- analysis: top-products
SELECT product, sum(price) AS revenue, row_number() OVER (ORDER BY sum(price) DESC, product) AS rank FROM purchase GROUP BY 1 ORDER BY rank LIMIT 10;
-- analysis: top-customers
SELECT customer_id, sum(price) AS revenue, row_number() OVER (ORDER BY sum(price) DESC, customer_id) AS rank FROM purchase GROUP BY 1 ORDER BY rank LIMIT 10;
-- analysis: top-stores
SELECT store_id, sum(price) AS revenue, row_number() OVER (ORDER BY sum(price) DESC, store_id) AS rank FROM purchase GROUP BY 1 ORDER BY rank LIMIT 10;
-- analysis: top-products-per-store
SELECT store_id, product, count() AS purchases, rank() OVER (PARTITION BY store_id ORDER BY count() DESC) AS rank
FROM purchase GROUP BY 1, 2 QUALIFY rank <= 5 ORDER BY store_id, rank, product;
