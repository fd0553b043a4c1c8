-- The main figures of `jobeff waste`, from the stored columns of the history in $HISTORY.
SELECT "user", count(*) AS runs, count(*) FILTER (state <> 'COMPLETED') AS failed, quantile_cont(wait_seconds, [0.5, 0.9]) AS waits,
       sum(COLUMNS('^(core|cpu|gpu|node|lost_core|cpu_waste_core|mem_gib|mem_waste_gib)_seconds$')), sum(weighted_waste) AS waste
FROM read_parquet(getenv('HISTORY') || '/runs/**/*.parquet')
WHERE start IS NOT NULL
GROUP BY "user"
ORDER BY waste DESC;
