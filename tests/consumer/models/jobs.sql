select 'mine' as owner
